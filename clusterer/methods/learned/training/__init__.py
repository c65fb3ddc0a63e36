"""Making a model from labelled cases."""
