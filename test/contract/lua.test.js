import { expect, test } from 'vitest';
import { luaEngines, play } from '../rig.js';

test.for(luaEngines)('CRLF, a BOM and a shebang keep their lines ($engine)', async (engine) => {
  const { faults, actor } = await play(engine, '\ufeff#!/usr/bin/lua\r\n-- é\r\nerror("here")');
  expect([faults, actor.state]).toEqual([[{ actor: 'a', file: 'main.lua', line: 3, message: 'here' }], 'failed']);
});
