"""The crawler's speed, thrift, patience and memory, against servers on loopback."""
