<!-- This tree is wrong on purpose: the rule outranks the landings. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <ReactiveFallback>
      <Sequence>
        <IsValueAbove name="Rain" value="{named.RAIN}" threshold="0.5"/>
        <SubTree ID="Return"/>
      </Sequence>
      <SubTree ID="Landings"/>
      <SubTree ID="ContinueFlight"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
