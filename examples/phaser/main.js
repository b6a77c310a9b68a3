// Phaser owns the sprites and moves them. stagecue only runs the mods in public/mods.
import Phaser from 'phaser';
import { Stage } from 'stagecue';
import { hotReload } from 'virtual:stagecue/hot';

const stage = await Stage.load('mods/scene.json');
hotReload(stage);
stage.on('fault', ({ file, line, message }) => console.warn(`Mod error at ${file}:${line}: ${message}`));

const text = {
  fontFamily: 'Inter, system-ui, sans-serif',
  fontSize: '16px',
  color: '#1d2433',
  backgroundColor: '#ffffff',
  padding: { x: 10, y: 6 },
};

class Square extends Phaser.Scene {
  characters = new Map();
  lanterns = 3;
  pointedAt;

  create() {
    this.add.grid(400, 250, 800, 500, 50, 50, 0x27452f, 1, 0x2f5238);
    this.add.text(12, 12, 'Click a character to talk.', { ...text, color: '#ffffff', backgroundColor: null });
    for (const actor of stage.actors) this.characters.set(actor, this.addCharacter(actor));

    // A read never waits, so mods may use it anywhere, even with a list of allowed commands.
    stage.expose('lanterns', () => this.lanterns, { tag: 'shop', returns: 'integer' });
    stage.expose('isPointedAt', (actor) => this.pointedAt === actor, { returns: 'boolean' });
    stage.define('sellLantern', { run: () => void this.lanterns-- });
    // This replaces the built-in walkTo, since Phaser moves the sprites.
    stage.define('walkTo', {
      params: { x: 'number', y: 'number' },
      run: (actor, { x, y }, { signal }) =>
        new Promise((onComplete) => {
          const { body } = this.characters.get(actor);
          const duration = (Math.hypot(x - body.x, y - body.y) / actor.speed) * 1000;
          const tween = this.tweens.add({ targets: body, x, y, duration, onComplete: () => onComplete() });
          signal.addEventListener('abort', () => tween.stop());
        }),
    });
    stage.on('ask', ({ actor, choices, answer }) => {
      this.characters.get(actor).buttons = choices.map((choice, i) =>
        this.add
          .text(20 + i * 220, 450, choice, { ...text, backgroundColor: '#ffd479' })
          .setInteractive()
          .on('pointerdown', () => answer(i)),
      );
    });
  }

  addCharacter(actor) {
    const head = this.add.circle(0, 0, 22, Phaser.Display.Color.HexStringToColor(actor.color).color);
    const eyes = [-7, 7].map((x) => this.add.circle(x, -4, 3, 0x1d2433));
    const bubble = this.add.text(0, -32, '', text).setOrigin(0.5, 1);
    head.setInteractive().on('pointerdown', () => actor.send('talk'));
    head.on('pointerover', () => (this.pointedAt = actor)).on('pointerout', () => (this.pointedAt = undefined));
    return { body: this.add.container(actor.x, actor.y, [head, ...eyes, bubble]), bubble, buttons: [] };
  }

  update(_, milliseconds) {
    for (const [actor, { body, bubble, buttons }] of this.characters) {
      // Telling the stage where the sprites are lets mods use self.x and nearby().
      Object.assign(actor, { x: body.x, y: body.y });
      bubble.setText(actor.speech?.text ?? '').setVisible(!!actor.speech);
      if (!actor.speech?.choices) for (const button of buttons.splice(0)) button.destroy();
    }
    stage.update(milliseconds / 1000);
  }
}

globalThis.example = {
  stage,
  game: new Phaser.Game({
    type: Phaser.CANVAS,
    scale: { width: 800, height: 500, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
    scene: Square,
    banner: false,
    audio: { noAudio: true },
  }),
};
