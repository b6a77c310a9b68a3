// Writes the resumable saves that `test/contract/pinned-saves.test.js` loads. Every later release must resume them, so
// those of a released version are never written again: give the next version's a name of their own.
import { writeFileSync } from 'node:fs';
import { Stage } from '../../dist/index.js';

const sources = {
  lua: `local ai, bag, heard = require("stagecue/ai"), self.props.bag, 0
on("ping", function(n) heard = heard + n end)
every(0.4, function() table.insert(bag, math.random(9)) end)
local pet = spawn({ name = "pet", x = 50, props = { age = 3 } })
pet:remove()
local count = coroutine.wrap(function() for i = 1, 9 do wait(0.1) coroutine.yield(i) end end)
count()
for i = 1, 30000 do heard = heard + 0 end
broadcast("ping", #nearby(500) + self.speed)
race(function() ai.patrol({ { x = 0, y = 0 }, { x = 90, y = 0 } }) end, function() wait(1) end)
all(function() walkTo(200, 100) end, function() print(ask("Go?", { "yes", "no" })) end)
print(count(), heard, #bag, pet.props.age, self.x, self.y)
remove()`,
  js: `import * as ai from "stagecue/ai";
const { bag } = self.props;
let heard = 0;
on("ping", (n) => { heard += n; });
every(0.4, () => bag.push(Math.random()));
const pet = spawn({ name: "pet", x: 50, props: { age: 3 } });
pet.remove();
let counted = 0;
const count = () => { wait(0.1); return ++counted; };
count();
for (let i = 0; i < 30000; i++) heard += 0;
broadcast("ping", nearby(500).length + self.speed);
race(() => ai.patrol([{ x: 0, y: 0 }, { x: 90, y: 0 }]), () => wait(1));
all(() => walkTo(200, 100), () => print(ask("Go?", ["yes", "no"])));
print(count(), heard, bag.length, pet.props.age, self.x, self.y);
remove();`,
};

for (const [language, source] of Object.entries(sources)) {
  const stage = new Stage({ resumable: true });
  stage.spawn({
    name: 'hero',
    props: { bag: [] },
    script: { language, source },
    components: { Timer: { seconds: 2 } },
  });
  await stage.advance(1.5);
  writeFileSync(
    new URL(`progress-1.${language}.json`, import.meta.url),
    `${JSON.stringify(await stage.save(), null, 2)}\n`,
  );
  await stage.dispose();
}
