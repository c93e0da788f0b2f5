// The workloads of `src` in PixiJS. Each gives its step.
import * as PIXI from './pixi-bundle.js';
import { BACKGROUND, HEIGHT, WIDTH, below, between, count, drifting, offer, onCanvas, scene, times } from './common.js';

const app = new PIXI.Application();
const { stage } = app;
const [dot, badge, spark] = await Promise.all(
  ['dot', 'badge', 'spark'].map((name) => PIXI.Assets.load(`../assets/${name}.png`)),
);
const sprite = (texture, parent = stage) => parent.addChild(new PIXI.Sprite({ texture, anchor: 0.5 }));
const drift = (things) => drifting(things, (thing, x, y) => thing.position.set(x, y));
const turn = (things) => {
  const move = drift(things);
  return (tick) => {
    for (let i = 0; i < count; i++) things[i].rotation = (i + tick) / 50;
    move();
  };
};
const plate = new PIXI.GraphicsContext().roundRect(-16, -10, 32, 20, 6).fill(0x3bceac).stroke({ width: 2, color: 0xffffff });
const shape = () => stage.addChild(new PIXI.Graphics(plate));

const workloads = {
  deep() {
    let last;
    const links = times(count, (i) => {
      last = sprite(dot, i % 100 ? last : stage);
      last.position.set(...(i % 100 ? [6, 0] : [between(0, WIDTH), between(0, HEIGHT)]));
      return last;
    });
    return (tick) => {
      for (let i = 0; i < count; i++) links[i].rotation = ((i + tick) % 128) / 800;
    };
  },

  reparent() {
    const parents = times(100, (x) => stage.addChild(new PIXI.Container({ x })));
    const sprites = times(count, (i) => sprite(dot, parents[i % 100]));
    const move = drift(sprites);
    return (tick) => {
      for (let i = tick % 20; i < count; i += 20) parents[below(100)].addChild(sprites[i]);
      move();
    };
  },

  sorted() {
    stage.sortableChildren = true;
    const sprites = times(count, () => sprite(dot));
    const move = drifting(sprites, (thing, x, y) => {
      thing.position.set(x, y);
      thing.zIndex = y;
    });
    return (tick) => {
      for (let i = tick % 10; i < count; i += 10) {
        sprites[i].destroy();
        sprites[i] = sprite(dot);
      }
      move();
    };
  },

  layers() {
    const layers = times(200, () => stage.addChild(new PIXI.Container()));
    return drift(times(count, (i) => sprite(dot, layers[i % 200])));
  },

  textures() {
    const textures = times(6, (shade) => {
      const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 });
      Object.assign(canvas.getContext('2d'), { fillStyle: `rgb(${40 * shade} 160 200)` }).fillRect(0, 0, 16, 16);
      return PIXI.Texture.from(canvas);
    });
    return drift(times(count, (i) => sprite(textures[i % 6])));
  },

  rotated: () => turn(times(count, () => sprite(badge))),

  blends: () => drift(times(count, (i) => Object.assign(sprite(dot), { blendMode: ['normal', 'add', 'multiply'][i % 3] }))),

  materials() {
    const vertex = `in vec2 aPosition, aUV; out vec2 uv;
      uniform mat3 uProjectionMatrix, uWorldTransformMatrix, uTransformMatrix;
      void main() {
        gl_Position = vec4((uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(aPosition, 1.)).xy, 0., 1.);
        uv = aUV;
      }`;
    const shaders = [' * vec4(1., .6, .4, 1.)', '.bgra'].map((change) => {
      const fragment = `in vec2 uv; uniform sampler2D image; void main() { gl_FragColor = texture2D(image, uv)${change}; }`;
      return PIXI.Shader.from({ gl: { vertex, fragment }, resources: { image: dot.source } });
    });
    const geometry = new PIXI.PlaneGeometry({ width: dot.width, height: dot.height, verticesX: 2, verticesY: 2 });
    return drift(times(count, (i) => stage.addChild(new PIXI.Mesh({ geometry, shader: shaders[i % 2] }))));
  },

  shapes: () => drift(times(count, shape)),

  'turned-shapes': () => turn(times(count, (i) => Object.assign(shape(), { scale: 0.5 + i / count }))),

  masks() {
    const masked = () => {
      const group = stage.addChild(new PIXI.Container());
      sprite(badge, group).mask = Object.assign(sprite(badge, group), { rotation: 0.8 });
      return group;
    };
    return drift(times(count, masked));
  },

  // State is in typed arrays, dead particles are reused in place, and colours are written packed.
  particles() {
    const dynamicProperties = { position: true, color: true };
    const container = stage.addChild(new PIXI.ParticleContainer({ texture: spark, dynamicProperties }));
    const [speedX, speedY, ages, lives] = times(4, () => new Float32Array(count));
    const launch = (i) => {
      const [angle, speed] = [between(-0.8, 0.8) - Math.PI / 2, between(300, 900)];
      speedX[i] = Math.cos(angle) * speed;
      speedY[i] = Math.sin(angle) * speed;
      lives[i] = between(1.5, 2.5);
    };
    const particles = times(count, (i) => {
      launch(i);
      ages[i] = between(0, lives[i]);
      return container.addParticle(new PIXI.Particle({ texture: spark, anchorX: 0.5, anchorY: 0.5, scaleX: 0.25, scaleY: 0.25 }));
    });
    return () => {
      const dt = app.ticker.deltaMS / 1000;
      for (let i = 0; i < count; i++) {
        let age = ages[i] + dt;
        if (age >= lives[i]) {
          age -= lives[i];
          launch(i);
        }
        ages[i] = age;
        const particle = particles[i];
        particle.x = WIDTH / 2 + speedX[i] * age;
        particle.y = HEIGHT - 40 + (speedY[i] + 200 * age) * age;
        particle.color = 0xffffff | ((255 - (255 * age) / lives[i]) << 24);
      }
    };
  },

  ribbons() {
    const points = times(count, () => times(24, (row) => new PIXI.Point(0, 300 - (600 * row) / 23)));
    const rope = (i) => new PIXI.MeshRope({ texture: dot, points: points[i], blendMode: 'add' });
    const move = drift(times(count, (i) => stage.addChild(rope(i))));
    const bend = times(24, (row) => Math.sin((2 * Math.PI * row) / 23));
    return (tick) => {
      for (let i = 0; i < count; i++) {
        const sway = 90 * Math.sin(tick / 30 + i);
        for (let row = 0; row < 24; row++) points[i][row].x = sway * bend[row];
      }
      move();
    };
  },

  labels() {
    PIXI.BitmapFont.install({ name: 'label', style: { fontFamily: 'sans-serif', fontSize: 16, fill: 0xffffff } });
    const style = new PIXI.TextStyle({ fontFamily: 'label', fontSize: 16, fill: 0xffffff });
    const label = () => new PIXI.BitmapText({ style, x: between(0, WIDTH * 0.94), y: between(0, HEIGHT * 0.94) });
    const labels = times(count, () => stage.addChild(label()));
    return (tick) => {
      for (let i = 0; i < count; i++) labels[i].text = `Score ${10_000 + ((tick * 7 + i * 13) % 90_000)}`;
    };
  },
};

offer(workloads, ['materials', 'masks', 'ribbons']);
if (scene) {
  const preference = onCanvas ? 'canvas' : 'webgl';
  await app.init({ width: WIDTH, height: HEIGHT, background: BACKGROUND, antialias: false, preference });
  document.body.append(app.canvas);
  stage.eventMode = 'none';
  const step = workloads[scene]();
  let tick = 0;
  app.ticker.add(() => step(++tick));
}
