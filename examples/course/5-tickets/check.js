const run = waitFor('finished');
const [name, age] = world.answers;
const wanted = `${name} pays ${age < 16 ? 5 : 9}`;
const last = run.prints.at(-1);
if (last === wanted) pass();
else if (last === undefined) fail('Nothing was printed.');
else fail(`For a visitor aged ${age}, it should print "${wanted}". It printed "${last}".`);
