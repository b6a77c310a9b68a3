const files = import.meta.glob<string>('./modules/**/*.lua', { query: '?raw', import: 'default', eager: true });

/** The modules that ship with the library, by the names under which scripts find them. */
export const luaModules: Readonly<Record<string, string>> = Object.fromEntries(
  Object.entries(files).map(([path, text]) => [path.replace('./modules', 'stagecue'), text]),
);
