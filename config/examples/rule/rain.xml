<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <ReactiveFallback>
      <SubTree ID="Landings"/>
      <Sequence>
        <IsValueAbove name="Rain" value="{named.RAIN}" threshold="0.5"/>
        <SubTree ID="Return"/>
      </Sequence>
      <SubTree ID="ContinueFlight"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
