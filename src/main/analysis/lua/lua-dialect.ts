import type { Dialect } from '../meaning/outline.ts';

const words = (text: string): string[] => text.split(/\s+/);
const members = (owner: string, text: string): string[] => words(text).map((name) => `${owner}.${name}`);

export const luaDialect: Dialect = {
  name: 'Lua',
  declaration: 'local',
  globals: words(`self console _G _ENV _VERSION assert collectgarbage coroutine debug error getmetatable io ipairs load
    loadstring math next os package pairs pcall rawequal rawget rawlen rawset require select setmetatable string table
    tonumber tostring type unpack utf8 xpcall _R GetMeta Vec2 Vec3 Color ActionList printTable isValid`),
  builtInModules: {
    computercraft: {
      sets: words('sleep parallel keys turtle write'),
      adds: members('os', 'pullEvent pullEventRaw queueEvent startTimer cancelTimer sleep'),
      lacks: [
        [members('turtle', 'refuel getFuelLevel getFuelLimit'), 'A turtle needs no fuel'],
        [
          members(
            'turtle',
            `select getSelectedSlot getItemCount getItemSpace getItemDetail transferTo compareTo drop suck
            equipLeft equipRight craft`,
          ),
          'A turtle has no inventory, and never runs out of blocks',
        ],
        [
          members(
            'turtle',
            `up down digUp digDown placeUp placeDown detectUp detectDown inspectUp inspectDown compareUp
            compareDown dropUp dropDown suckUp suckDown attackUp attackDown`,
          ),
          'The world is flat, with nothing above or below a turtle',
        ],
        [members('turtle', 'inspect compare attack'), 'To notice what is ahead, use turtle.detect()'],
        [words('term window paintutils colors colours printError'), 'To show text, use print or write'],
        [['read'], 'To read a line, use askText(question)'],
        [['textutils'], 'To show a table, use printTable'],
        [words('rednet redstone rs peripheral'), 'To reach another actor, use send or broadcast'],
        [['gps'], 'For its place, read self.x and self.y'],
        [words('fs http shell multishell settings disk'), 'A script has no files, network or shell'],
        [members('os', 'getComputerID getComputerLabel setComputerLabel'), 'Use self.name or self.label'],
        [members('os', 'shutdown reboot'), 'To end the script, use return'],
        [['os.loadAPI'], 'To load a module, use require'],
      ],
    },
    olc: {
      sets: words(`_CreateLevel _SetTile _CreateDynamicObject _AssignPlayerControl _MoveObject _TeleportObject
        _MoveObjectCurve`),
      calls: words('LoadLevel IssueNextTask'),
    },
    ultra: { sets: words('Abs Min Max Floor Ceil Sqrt Print Clamp Mix Millisecs Sign MoveTowards RegisterComponent') },
  },
  foreignNames: {
    True: '"true", in small letters',
    TRUE: '"true", in small letters',
    False: '"false", in small letters',
    FALSE: '"false", in small letters',
    None: '"nil"',
    null: '"nil"',
    NULL: '"nil"',
    undefined: '"nil"',
    this: '"self"',
    Math: '"math", in small letters',
    len: '"#" for a length, as in #list',
    range: 'two numbers to count: for i = 1, 4 do',
    str: 'tostring',
    String: 'tostring',
    int: 'math.floor or tonumber',
    float: 'tonumber',
    Number: 'tonumber',
    parseInt: 'tonumber',
    round: 'math.floor(x + 0.5)',
    randint: 'math.random',
    rand: 'math.random',
    println: 'print',
    printf: 'print',
    echo: 'print',
    puts: 'print',
    ...Object.fromEntries(words('abs ceil cos floor max min pi random sin sqrt').map((name) => [name, `math.${name}`])),
  },
  advice: [
    [/^attempt to compare (\w+ with string|string with \w+)/, 'Turn the text into a number with tonumber(…)'],
    [/^attempt to compare .*\bnil\b/, 'One side has no value: check its spelling, and that it has been set'],
    [
      /^attempt to (perform arithmetic on a string|\w+ a 'string' with|\w+ a '\w+' with a 'string')/,
      'To join text, use ".."',
    ],
    [/^attempt to concatenate a (boolean|table|userdata|function)/, 'Turn it into text with tostring(…)'],
    [/ a nil value \(field '(length|size)'\)$/, 'The length of a list is written #list'],
    [/call a nil value \((field|method) '(push|append|add)'\)$/, 'To add to a list, use table.insert(list, value)'],
    [/call a nil value \((field|method) '\w+'\)$/, 'There is no function of that name there: check its spelling'],
    [/ a nil value \(field '\?'\)$/, 'There is no item at that index: a list runs from 1 to #list'],
    [/^attempt to index a nil value \(local 'self'\)$/, 'Call the method with a colon, as in thing:method()'],
    [
      /^attempt to .* a nil value( \([^()]*\))?$/,
      'It has no value here: check that it has been set, or that the function which gives it returns one',
    ],
    [
      /^attempt to call a table value/,
      'A table cannot be called. To go through a list, write: for i, item in ipairs(list) do',
    ],
    [
      /^attempt to call a (number|string|boolean) value/,
      'It is not a function: leave out the brackets, or add the operator that is missing before them',
    ],
    [
      /^('for' \w+( value)? must be a number|bad 'for' )/,
      'A "for" loop counts between numbers: for a list use #list, and for text tonumber(…)',
    ],
    [/^stack overflow$/, 'A function keeps calling itself: give it a case in which it returns without doing so'],
  ],
};
