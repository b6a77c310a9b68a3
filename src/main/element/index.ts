import { StagecuePlayer } from './player.ts';

export { StagecuePlayer };

declare global {
  interface HTMLElementTagNameMap {
    'stagecue-player': StagecuePlayer;
  }
}

if (globalThis.customElements && !customElements.get('stagecue-player'))
  customElements.define('stagecue-player', StagecuePlayer);
