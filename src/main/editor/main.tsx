import { createRoot } from 'react-dom/client';
import { App, startEditor } from './app.tsx';

const root = createRoot(document.querySelector('#app')!);
const wantsStress = (): boolean => location.hash === '#stress';
const isStress = wantsStress();
// The stress test has the page to itself, so that nothing else is in its figures.
addEventListener('hashchange', () => wantsStress() !== isStress && location.reload());

if (isStress) {
  document.title = 'stagecue stress test';
  void import('./stress/stress-page.tsx').then(({ StressPage }) => root.render(<StressPage />));
} else {
  startEditor();
  root.render(<App />);
}
