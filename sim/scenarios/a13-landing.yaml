version: 1
title: A landing is never interrupted
home: {height_amsl_m: 488}
mission: {north: 800, up: 30}
expect:
  commands: []
cases:
  - title: by a return that the tree chooses
    tree: |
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
    steps:
      - {when: {from_home_m: over 60}, do: select_land}
      - {after: 2s, do: {named_values: {RAIN: 1}}}
      - {when: {action: return/rule}, within: 15s}
  - title: and a link that is lost in it calls for no return
    steps:
      - {when: {from_home_m: over 60}, do: select_land}
      - {after: 2s, do: ground_station_lost}
    expect: {commands: [], actions: [], station_gap_s: over 12}
