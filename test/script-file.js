// Reads the comments of a script file, in the format that scripts/README.md describes.

const SETTING = /^(?:--|\/\/) (stage|actor|others|define|engines|seconds|ignorePrints): (.*(?:\n(?:--|\/\/) {3}.*)*)/gm;
const EXPECTATION = /(?:--|\/\/) (?:expect(?: (\d+))?|(fault|warning)):(?: (.*))?$/;

/** A setting, a quoted text and a pattern are all written in JavaScript. */
function evaluate(text, place) {
  try {
    return new Function(`return (${text}\n)`)();
  } catch (error) {
    throw new Error(`${place}: cannot read ${text}: ${error.message}`, { cause: error });
  }
}

/** Gives a file's settings, the texts that it must print in their order, and its faults and warnings. */
export function readScriptFile(file, source) {
  const settings = {};
  for (const [, name, value] of source.matchAll(SETTING))
    settings[name] = evaluate(value.replace(/^(--|\/\/)/gm, ''), file);

  const [texts, numbered, problems] = [[], [], { fault: [], warning: [] }];
  for (const [index, code] of source.split('\n').entries()) {
    const [found, number, kind, written = ''] = EXPECTATION.exec(code) ?? [];
    if (!found) continue;
    const isExpression = written.startsWith('"') || (kind && written.startsWith('/'));
    const text = isExpression ? evaluate(written, `${file}:${index + 1}`) : written;
    if (kind) problems[kind].push({ line: index + 1, message: text });
    else if (number) numbered.push([Number(number), text]);
    else texts.push(text);
  }
  for (const [number, text] of numbered.sort(([a], [b]) => a - b)) {
    if (number < 1 || number > texts.length + 1) throw new Error(`${file}: there is no place ${number} in its trace`);
    texts.splice(number - 1, 0, text);
  }
  if (!texts.length && !problems.fault.length && !problems.warning.length)
    throw new Error(`${file} expects nothing: give it an "expect:", a "fault:" or a "warning:"`);
  return { settings, texts, faults: problems.fault, warnings: problems.warning };
}
