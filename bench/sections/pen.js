// A large drawing beside a small one.
import { ms, table, times, whole } from '../report.js';
import { trial } from '../trial.js';

export async function pen({ count, seconds }) {
  const rows = [];
  let small;
  for (const [segments, language] of [
    [100, 'lua'],
    [count * 10, 'lua'],
    [count * 10, 'js'],
  ]) {
    const { appearMs, mean } = await trial('pen.draw', { segments, language, seconds });
    small ??= mean;
    rows.push([whole(segments), language, ms(appearMs), ms(mean), times(mean / small)]);
  }
  table(['Segments', 'Language', 'Time to appear', 'Main thread a frame', 'Against the small drawing'], rows);
}
