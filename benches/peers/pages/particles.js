// The fountain of `src/particles.rs` in a ParticleContainer, written for speed: state in typed arrays,
// dead particles reused in place, and colours written packed.
import { Application, Assets, Particle, ParticleContainer } from './pixi.js';

const COUNT = 100_000;
const GRAVITY = 400;

const app = new Application();
await app.init({ width: 1280, height: 720, background: 0x102030, antialias: false, preference: 'webgl' });
document.body.append(app.canvas);
const texture = await Assets.load('../assets/spark.png');
const dynamicProperties = { position: true, color: true };
const container = app.stage.addChild(new ParticleContainer({ texture, dynamicProperties }));
container.eventMode = 'none';

const between = (low, high) => low + (high - low) * Math.random();
const [speedX, speedY, ages, lives] = Array.from({ length: 4 }, () => new Float32Array(COUNT));
const particles = Array.from({ length: COUNT }, () =>
  container.addParticle(new Particle({ texture, anchorX: 0.5, anchorY: 0.5, scaleX: 0.25, scaleY: 0.25 })),
);

function launch(number) {
  const [angle, speed] = [between(-0.8, 0.8) - Math.PI / 2, between(200, 700)];
  speedX[number] = Math.cos(angle) * speed;
  speedY[number] = Math.sin(angle) * speed;
  lives[number] = between(1.5, 2.5);
}

for (let number = 0; number < COUNT; number++) {
  launch(number);
  ages[number] = between(0, lives[number]);
}

app.ticker.add(({ deltaMS }) => {
  const dt = deltaMS / 1000;
  for (let number = 0; number < COUNT; number++) {
    let age = ages[number] + dt;
    if (age >= lives[number]) {
      age -= lives[number];
      launch(number);
    }
    ages[number] = age;
    const particle = particles[number];
    particle.x = 640 + speedX[number] * age;
    particle.y = 680 + (speedY[number] + (GRAVITY / 2) * age) * age;
    particle.color = 0xffffff | ((255 - (255 * age) / lives[number]) << 24);
  }
});
