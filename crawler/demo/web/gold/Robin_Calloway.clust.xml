<?xml version="1.0" encoding="UTF-8"?>
<!-- Model-labelled. Every person and site in the demo is fictional. -->
<clustering name="Robin Calloway">
  <entity id="0"><doc rank="1"/><doc rank="5"/><doc rank="9"/><doc rank="14"/><doc rank="19"/><doc rank="24"/><doc rank="27"/><doc rank="32"/><doc rank="37"/></entity>
  <entity id="1"><doc rank="2"/><doc rank="6"/><doc rank="7"/><doc rank="12"/><doc rank="16"/><doc rank="20"/><doc rank="25"/><doc rank="30"/><doc rank="35"/><doc rank="38"/></entity>
  <entity id="2"><doc rank="3"/><doc rank="8"/><doc rank="15"/><doc rank="22"/><doc rank="31"/><doc rank="39"/></entity>
  <entity id="3"><doc rank="4"/><doc rank="13"/><doc rank="18"/><doc rank="23"/><doc rank="28"/><doc rank="34"/><doc rank="40"/></entity>
  <entity id="4"><doc rank="10"/><doc rank="21"/><doc rank="29"/><doc rank="36"/></entity>
  <entity id="5"><doc rank="17"/><doc rank="33"/></entity>
  <entity id="6"><doc rank="26"/></entity>
  <discarded><doc rank="11"/></discarded>
</clustering>
