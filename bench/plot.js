import { whole } from './report.js';

const [WIDTH, HEIGHT, LEFT, TOP, RIGHT, BOTTOM] = [720, 380, 56, 64, 690, 330];
const [MOST_ACTORS, MOST_MS, FRAME_MS] = [200_000, 30, 1000 / 60];
const COLORS = ['#c2410c', '#1d4ed8', '#0f766e', '#a21caf'];

const x = (actors) => (LEFT + ((RIGHT - LEFT) * actors) / MOST_ACTORS).toFixed(1);
const y = (ms) => (BOTTOM - ((BOTTOM - TOP) * Math.min(ms, MOST_MS)) / MOST_MS).toFixed(1);
const text = (left, top, words, more = '') => `<text x="${left}" y="${top}" ${more}>${words}</text>`;
const rule = (ms, more) => `<path d="M${LEFT} ${y(ms)}H${RIGHT}" ${more}/>`;

function curve({ name, points }, i) {
  const dot = ({ count, p99, keepsUp }) =>
    `<circle cx="${x(count)}" cy="${y(p99)}" r="4" fill="${keepsUp ? COLORS[i] : '#fff'}"/>`;
  const path = points.map(({ count, p99 }) => `${x(count)},${y(p99)}`).join(' ');
  const line = `<polyline points="${path}" fill="none"/>${points.map(dot).join('')}`;
  const key = text(LEFT + i * 100, 48, name, `fill="${COLORS[i]}" font-weight="bold"`);
  return `<g stroke="${COLORS[i]}" stroke-width="2">${line}</g>${key}`;
}

/** An SVG of p99 main-thread time against the size of the crowd. */
export const plotCapacity = (series) =>
  [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13" fill="#333">`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    text(LEFT, 24, 'Main-thread milliseconds a frame, at p99', 'font-size="15" font-weight="bold"'),
    text(RIGHT, 48, 'Hollow: past capacity', 'text-anchor="end"'),
    ...[0, 10, 20, 30].map(
      (ms) =>
        rule(ms, 'stroke="#ddd"') +
        text(LEFT - 8, Number(y(ms)) + 4, ms < MOST_MS ? ms : `≥ ${ms}`, 'text-anchor="end"'),
    ),
    ...[0, 1, 2, 3, 4, 5].map((i) => text(x(i * 40_000), BOTTOM + 20, whole(i * 40_000), 'text-anchor="middle"')),
    text((LEFT + RIGHT) / 2, BOTTOM + 40, 'Patrolling actors', 'text-anchor="middle"'),
    rule(FRAME_MS, 'stroke="#666" stroke-dasharray="5 4"'),
    text(x(44_000), y(FRAME_MS + 0.6), 'One frame at 60 Hz'),
    ...series.map(curve),
    '</svg>\n',
  ].join('\n');
