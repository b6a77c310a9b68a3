// three.js owns the positions, in three dimensions. The built-in move and turn are replaced.
import { Stage } from 'stagecue';
import * as THREE from 'three';
import circling from './circling.lua?raw';
import hopping from './hopping.js?raw';

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(45);
camera.position.set(7, 7, 10);
camera.lookAt(0, 1, 0);
const scene = new THREE.Scene().add(
  new THREE.GridHelper(12, 12, 0x4f5d80, 0x2a3247),
  new THREE.HemisphereLight(0xffffff, 0x223344, 3),
);
scene.background = new THREE.Color(0x11151f);

function fit() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
fit();
addEventListener('resize', fit);

const stage = new Stage();
const drones = new Map();
const motions = new Set();

/** Applies `change` bit by bit, to `total` over `seconds` of stage time. */
const animate = (total, seconds, change, { time, signal }) =>
  new Promise((done) => {
    const motion = { total, seconds, change, time, done, share: 0 };
    motions.add(motion);
    signal.addEventListener('abort', () => motions.delete(motion));
  });

stage.define('move', {
  params: { distance: 'number' },
  run: (actor, { distance }, context) =>
    animate(distance, Math.abs(distance) / actor.speed, (by) => drones.get(actor).translateZ(by), context),
});
stage.define('turn', {
  params: { degrees: 'number' },
  run: (actor, { degrees }, context) =>
    animate(
      (degrees * Math.PI) / 180,
      Math.abs(degrees) / actor.turnSpeed,
      (by) => drones.get(actor).rotateY(-by),
      context,
    ),
});
stage.define('climb', {
  params: { height: 'number' },
  run: (actor, { height }, context) =>
    animate(height, Math.abs(height) / actor.speed, (by) => drones.get(actor).translateY(by), context),
});

stage.expose('altitude', (actor) => drones.get(actor).position.y, { returns: 'number' });

function addDrone(script, color, x) {
  const drone = new THREE.Mesh(
    new THREE.ConeGeometry(0.4, 1.2, 4).rotateX(Math.PI / 2),
    new THREE.MeshLambertMaterial({ color, flatShading: true }),
  );
  drone.position.set(x, 0.4, -2);
  scene.add(drone);
  drones.set(stage.spawn({ script, speed: 3, turnSpeed: 240 }), drone);
}
addDrone({ language: 'lua', source: circling, name: 'circling.lua' }, 0xff9457, 0);
addDrone({ language: 'js', source: hopping, name: 'hopping.js' }, 0x62a8ff, 3);

let last;
renderer.setAnimationLoop((now) => {
  stage.update(Math.min(0.1, Math.max(0, now - (last ?? now)) / 1000));
  last = now;
  for (const motion of motions) {
    const share = motion.seconds ? Math.min(1, (stage.time - motion.time) / motion.seconds) : 1;
    motion.change((share - motion.share) * motion.total);
    motion.share = share;
    if (share === 1 && motions.delete(motion)) motion.done();
  }
  renderer.render(scene, camera);
});

globalThis.example = { stage, camera, drones: [...drones.values()] };
