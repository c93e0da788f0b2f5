// The workloads of `src` that PixiJS has no feature for, in Phaser. Each may give a step.
import * as Phaser from './phaser-bundle.js';
import { BACKGROUND, HEIGHT, WIDTH, below, between, count, drifting, offer, onCanvas, scene, times } from './common.js';

/** A full layer, of ground or else of props. With WebGL, a still one is drawn wholly by the GPU. */
function addLayer(stage, side, isGround, isStill) {
  const data = times(side, () => times(side, () => below(4) + (isGround ? 0 : 4)));
  const map = stage.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
  return map.createLayer(0, map.addTilesetImage('tiles'), 0, 0, isStill && !onCanvas);
}

/** Circles and boxes that collide, laid out in rows inside four walls. */
function boxedIn({ physics }, rows, spacing) {
  const columns = Math.ceil(count / rows);
  physics.world.setBounds(0, 0, (columns + 1) * spacing, (rows + 1) * spacing);
  const group = physics.add.group({ collideWorldBounds: true });
  physics.add.collider(group, group);
  return times(count, (i) => {
    const [x, y] = [(i % columns) + between(0.9, 1.1), Math.floor(i / columns) + 1];
    const thing = group.create(x * spacing, y * spacing, 'spark').setVisible(false);
    return i % 2 ? thing : thing.setCircle(4);
  });
}

const workloads = {
  lights(stage) {
    stage.lights.enable().setAmbientColor(0x303040);
    times(500, () => stage.add.image(between(0, WIDTH), between(0, HEIGHT), 'badge').setLighting(true));
    return drifting(times(count, () => stage.lights.addLight(0, 0, 250)), (light, x, y) => light.setPosition(x, y));
  },

  scroll(stage) {
    times(3, (layer) => addLayer(stage, count, layer === 0, true));
    const camera = stage.cameras.main.setZoom(2);
    return (tick) => camera.centerOn(count * 8 + 300 * Math.cos(tick / 150), count * 8 + 300 * Math.sin(tick / 150));
  },

  'tile-edits'(stage) {
    const layer = addLayer(stage, 128, true, false);
    return () => {
      for (let i = 0; i < count; i++) layer.getTileAt(below(120), below(67)).index = below(4);
    };
  },

  bodies(stage) {
    const launch = (thing) => thing.setBounce(1).setVelocity(between(-100, 100), between(-100, 100));
    boxedIn(stage, Math.floor(Math.sqrt(count)), 20).forEach(launch);
  },

  heap(stage) {
    stage.physics.world.gravity.y = 600;
    const starts = boxedIn(stage, 25, 10).map((thing) => [thing.body, thing.x, thing.y]);
    return (tick) => tick % 120 || starts.forEach(([body, x, y]) => body.reset(x, y));
  },

  timers(stage) {
    times(count, () => stage.time.addEvent({ delay: between(500, 2000), loop: true, callback() {} }));
  },

  tweens(stage) {
    const motion = { x: 300, y: 90, ease: 'Cubic.easeInOut', yoyo: true, repeat: -1 };
    times(count, () => stage.tweens.add({ targets: { x: 0, y: 0 }, duration: between(500, 2000), ...motion }));
  },
};

offer(workloads, ['lights']);
if (scene) {
  let [step, tick] = [undefined, 0];
  new Phaser.Game({
    type: onCanvas ? Phaser.CANVAS : Phaser.WEBGL,
    width: WIDTH,
    height: HEIGHT,
    backgroundColor: BACKGROUND,
    banner: false,
    audio: { noAudio: true },
    render: { maxLights: 32, pixelArt: scene !== 'lights' },
    physics: { default: 'arcade', arcade: { fixedStep: false } },
    scene: {
      preload() {
        for (const name of ['badge', 'spark', 'tiles']) this.load.image(name, `../assets/${name}.png`);
      },
      create() {
        step = workloads[scene](this);
      },
      update: () => step?.(++tick),
    },
  });
}
