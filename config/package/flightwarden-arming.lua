-- Keeps ArduPilot Copter from arming while flightwarden says no-go, or is not heard.
-- Copy this file to APM/scripts on the autopilot's card, set SCR_ENABLE to 1, and reboot.
-- To fly without it, set FWA_ENABLE to 0. It never arms or disarms, and does nothing in flight.

local PERIOD_MS = 100
local SILENCE_MS = 3000
-- After a disarming in the air, there is no time to wait for a verdict.
local REARM_GRACE_MS = 5000
local QUEUE_LENGTH = 10
local PARAM_TABLE_KEY = 191

local TUNNEL_ID = 385
-- MISSION_ITEM, MISSION_COUNT, MISSION_CLEAR_ALL and MISSION_ITEM_INT each change a mission, a fence or rally points.
local UPLOAD_IDS = {39, 44, 45, 73}
local VERDICT_PAYLOAD = 46191
local GO = 1
-- Copter shows this much of a reason.
local REASON_BYTES = 41
-- Places in a received message, counted from 1. Its header comes first, and numbers begin with their low byte.
local AT_SYSTEM, AT_MESSAGE_ID, AT_PAYLOAD_TYPE, AT_LENGTH, AT_VERDICT, AT_EDITS, AT_REASON = 8, 10, 13, 17, 18, 19, 20

assert(param:add_table(PARAM_TABLE_KEY, "FWA_", 1), "flightwarden: parameter table key is taken")
assert(param:add_param(PARAM_TABLE_KEY, 1, "ENABLE", 1), "flightwarden: cannot add FWA_ENABLE")
local enable = Parameter("FWA_ENABLE")
local auth_id = assert(arming:get_aux_auth_id(), "flightwarden: no auxiliary arming check is free")
-- The parameter was renamed in 4.7.
local own_system = param:get("MAV_SYSID") or param:get("SYSID_THISMAV")

mavlink:init(QUEUE_LENGTH, 1 + #UPLOAD_IDS)
mavlink:register_rx_msgid(TUNNEL_ID)
local is_upload = {}
for _, id in ipairs(UPLOAD_IDS) do
  mavlink:register_rx_msgid(id)
  is_upload[id] = true
end

local heard_ms, armed_ms, refusal
-- Copter does not tell flightwarden of an upload. So we count them, and a verdict stands only if it echoes our count.
local edits, judged_edits = 0, 0

local function number_at(message, place)
  return message:byte(place) + 256 * message:byte(place + 1)
end

local function hear(message)
  local id = number_at(message, AT_MESSAGE_ID)
  if is_upload[id] then
    edits = (edits + 1) % 256
    if edits == judged_edits then
      edits = (edits + 1) % 256
    end
  end
  if id ~= TUNNEL_ID or message:byte(AT_SYSTEM) ~= own_system or number_at(message, AT_PAYLOAD_TYPE) ~= VERDICT_PAYLOAD then
    return
  end
  heard_ms, judged_edits, refusal = millis(), message:byte(AT_EDITS), nil
  if judged_edits ~= edits then
    gcs:send_named_float("FWA_EDITS", edits)
  end
  if message:byte(AT_VERDICT) ~= GO then
    refusal = message:sub(AT_REASON, AT_REASON + math.min(message:byte(AT_LENGTH) - 2, REASON_BYTES) - 1)
  end
end

local function is_recent(then_ms, span_ms)
  return then_ms ~= nil and millis() - then_ms < span_ms
end

local function update()
  for _ = 1, QUEUE_LENGTH do
    local message = mavlink:receive_chan()
    if not message then
      break
    end
    hear(message)
  end
  if arming:is_armed() then
    armed_ms = millis()
  end

  if enable:get() == 0 or is_recent(armed_ms, REARM_GRACE_MS) then
    arming:set_aux_auth_passed(auth_id)
  elseif not is_recent(heard_ms, SILENCE_MS) then
    arming:set_aux_auth_failed(auth_id, "flightwarden not heard (FWA_ENABLE)")
  elseif judged_edits ~= edits then
    arming:set_aux_auth_failed(auth_id, "WAIT: flightwarden is still checking")
  elseif refusal then
    arming:set_aux_auth_failed(auth_id, refusal)
  else
    arming:set_aux_auth_passed(auth_id)
  end
  return update, PERIOD_MS
end

return update()
