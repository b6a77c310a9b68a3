-- The `keys` table, with the codes of ComputerCraft before Minecraft 1.13, and the events of the keyboard.
local _, tools = ...
local events = require("stagecue/computercraft/events")

-- Runs of names, by the code of the first.
local NAMES = {
  { 1, "escape one two three four five six seven eight nine zero minus equals backspace tab" },
  { 16, "q w e r t y u i o p leftBracket rightBracket enter leftCtrl" },
  { 30, "a s d f g h j k l semicolon apostrophe grave leftShift backslash" },
  { 44, "z x c v b n m comma period slash rightShift numPadMultiply leftAlt space capsLock" },
  { 59, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 numLock scrollLock" },
  { 71, "numPad7 numPad8 numPad9 numPadSubtract numPad4 numPad5 numPad6 numPadAdd" },
  { 79, "numPad1 numPad2 numPad3 numPad0 numPadDecimal" },
  { 87, "f11 f12" }, { 100, "f13 f14 f15 f16 f17 f18" }, { 112, "kana f19" },
  { 121, "convert" }, { 123, "noconvert" }, { 125, "yen" }, { 141, "numPadEqual" },
  { 144, "circumflex at colon underscore kanji stop ax" }, { 156, "numPadEnter rightCtrl" },
  { 179, "numPadComma" }, { 181, "numPadDivide" }, { 183, "printScreen rightAlt" }, { 197, "pause" },
  { 199, "home up pageUp" }, { 203, "left" }, { 205, "right" }, { 207, "end down pageDown insert delete" },
  { 219, "leftSuper rightSuper menu" },
}
-- Other spellings that programs use.
local ALIASES = "return=enter semiColon=semicolon multiply=numPadMultiply numPadEquals=numPadEqual "
  .. "scollLock=scrollLock cimcumflex=circumflex"
-- A browser's names, in lower case, where they differ from those above.
local BROWSER_NAMES = {
  equal = "equals", bracketleft = "leftBracket", bracketright = "rightBracket", quote = "apostrophe",
  backquote = "grave", contextmenu = "menu", kanamode = "kana", nonconvert = "noconvert", intlyen = "yen",
  control = "leftCtrl", controlleft = "leftCtrl", controlright = "rightCtrl",
  shift = "leftShift", shiftleft = "leftShift", shiftright = "rightShift",
  alt = "leftAlt", altleft = "leftAlt", altright = "rightAlt", altgraph = "rightAlt",
  meta = "leftSuper", metaleft = "leftSuper", metaright = "rightSuper",
}
-- What the other keys type on a US keyboard, without Shift and with it.
local SYMBOLS = {
  { 2, "1234567890-=" }, { 2, "!@#$%^&*()_+" }, { 26, "[]" }, { 26, "{}" }, { 39, ";'`" }, { 39, ':"~' },
  { 43, "\\" }, { 43, "|" }, { 51, ",./" }, { 51, "<>?" },
}
local SECONDS_TO_TERMINATE = 1

local keys, names = {}, {}
for _, run in ipairs(NAMES) do
  local code = run[1]
  for name in run[2]:gmatch("%S+") do keys[name], names[code], code = code, name, code + 1 end
end
for alias, name in ALIASES:gmatch("(%w+)=(%w+)") do keys[alias] = keys[name] end
function keys.getName(code) return names[code] end

-- By a browser's name for a key or for its place. It is made when the first key comes.
local codes
local function makeCodes()
  codes = {}
  for code, name in pairs(names) do codes[name:lower()] = code end
  for browserName, name in pairs(BROWSER_NAMES) do codes[browserName] = codes[name:lower()] end
  for _, run in ipairs(SYMBOLS) do
    for i = 1, #run[2] do codes[run[2]:sub(i, i)] = run[1] + i - 1 end
  end
end

-- A key goes by its place if that is known, so `keys.w` is the same key on every layout.
local function codeOf(press)
  if not codes then makeCodes() end
  local place = type(press.code) == "string" and press.code:lower() or ""
  return codes[place:match("^key(.)$") or place:match("^digit(.)$") or place:match("^arrow(.+)$") or place] or codes[press.key]
end

local function connect()
  local held, terminator = {}, nil
  tools.watch("stagecue:key", function(press)
    if type(press) ~= "table" then return end
    local code = codeOf(press)
    if code then
      held[names[code]] = press.down
      events.post(press.down and table.pack("key", code, press["repeat"] == true) or table.pack("key_up", code))
    end
    if type(press.char) == "string" and press.char ~= "" then events.post(table.pack("char", press.char)) end

    local terminating = held.t and (held.leftCtrl or held.rightCtrl)
    if terminating and not terminator then
      terminator = events.startTimer(SECONDS_TO_TERMINATE, "terminate")
    elseif terminator and not terminating then
      events.cancelTimer(terminator)
      terminator = nil
    end
  end)
end

return { keys = keys, connect = connect }
