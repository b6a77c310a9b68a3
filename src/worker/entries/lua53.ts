import { createFengari } from '../engines/lua/fengari-api.ts';
import { LuaEngine } from '../engines/lua/lua-engine.ts';
import { luaModules } from '../engines/lua/lua-modules.ts';
import { serve } from '../serve.ts';

serve('lua', (host) => new LuaEngine(createFengari(host), host), luaModules);
