const TOKEN = /--\[(=*)\[[^]*?\]\1\]|--.*|\[(=*)\[[^]*?\]\2\]|"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'|\w+|\S/g;
const DECLARED = /\blocal (?:function (\w+)|(\w+(?: < \w+ >)?(?: , \w+(?: < \w+ >)?)*))/g;

/**
 * A chunk's locals are gone once it has ended, though its handlers go on using them. For the debugger, this adds a
 * last statement that hands the prelude a function to read and assign them. A name that is not one of the top level's
 * reaches the global instead. The result does not compile if the chunk ends in `return`.
 */
export function keepingScope(text: string): string {
  const tokens = [...text.matchAll(TOKEN)].filter(([token]) => !token.startsWith('--'));
  const code = tokens.map(([token]) => (/^["'[]/.test(token) ? '""' : token)).join(' ');
  const declared = [...code.matchAll(DECLARED)].flatMap(([, name, list]) => name ?? list.split(' , '));
  const constants = new Set(declared.filter((each) => each.includes('<')).map((each) => each.split(' ')[0]));
  const names = new Set(declared.map((each) => each.split(' ')[0]));
  if (!names.size) return text;
  const cases = [...names].map((name) => {
    const assign = constants.has(name) ? 'return false' : `${name}=_cueV`;
    return `if _cueN=="${name}" then if _cueA then ${assign} end return true,${name} end`;
  });
  const end = tokens.at(-1)!.index + tokens.at(-1)![0].length;
  return `${text.slice(0, end)};("")[" scope"](function(_cueN,_cueA,_cueV) ${cases.join(' ')} end)${text.slice(end)}`;
}
