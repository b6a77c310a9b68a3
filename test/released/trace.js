const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(6)) : value);

/** Starts to note what a stage does. The function that it returns gives the trace so far, as JSON holds it. */
export function trace(stage) {
  const events = [];
  const note = (name, detail) =>
    stage.on(name, (event) => events.push(`${event.time.toFixed(4)} ${event.actor.name} ${name} ${detail(event)}`));
  for (const name of ['print', 'say', 'ask']) note(name, ({ text }) => text);
  note('output', ({ component, output }) => `${component}.${output}`);
  note('fault', ({ file, line }) => `${file}:${line}`);
  return () => {
    const named = (key, value) => (stage.actors.includes(value) ? `actor ${value.name}` : rounded(key, value));
    const actors = stage.actors.map((actor) => {
      const { name, x, y, heading, state, tags, sprite, label, color, width, height, solid, trigger, space } = actor;
      const look = { tags, sprite, label, color, width, height, solid, trigger, space };
      return { name, x, y, heading, state, ...look, props: { ...actor.props } };
    });
    const { columns, rows, tiles } = stage.level;
    const level = { columns, rows, tiles: [...tiles].join('') };
    return JSON.parse(JSON.stringify({ time: stage.time, controlled: stage.controlled, level, events, actors }, named));
  };
}

/** Plays three seconds, wakes the actors that were paused, and plays three more. */
export async function play(stage) {
  const read = trace(stage);
  await stage.advance(3);
  const before = read().actors.map(({ name, state }) => `${name} ${state}`);
  for (const actor of stage.actors) if (actor.state === 'paused') actor.resume();
  await stage.advance(3);
  const result = { before, ...read() };
  await stage.dispose();
  return result;
}

/** Replays a recording to its end. */
export async function replay(Timeline, recording) {
  let read;
  const timeline = await Timeline.open(recording, { onStage: (stage) => (read = trace(stage)) });
  await timeline.seek(timeline.duration);
  const result = read();
  await timeline.dispose();
  return result;
}
