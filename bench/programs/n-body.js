// Steps of forty bodies under gravity.
class Body {
  constructor(i) {
    this.x = (i * 37) % 101;
    this.y = (i * 53) % 103;
    this.vx = this.vy = 0;
    this.mass = 1 + (i % 5);
  }

  attract(other, dt) {
    const dx = other.x - this.x;
    const dy = other.y - this.y;
    const square = dx * dx + dy * dy + 1;
    const pull = dt / (square * Math.sqrt(square));
    this.vx += dx * pull * other.mass;
    this.vy += dy * pull * other.mass;
    other.vx -= dx * pull * this.mass;
    other.vy -= dy * pull * this.mass;
  }
}

function advance(bodies, dt) {
  for (let i = 0; i < bodies.length; i++) for (let j = i + 1; j < bodies.length; j++) bodies[i].attract(bodies[j], dt);
  for (const body of bodies) {
    body.x += body.vx * dt;
    body.y += body.vy * dt;
  }
}

const bodies = Array.from({ length: 40 }, (_, i) => new Body(i));
for (let i = 0; i < 300; i++) advance(bodies, 0.1);
print(bodies[0].x.toFixed(6));
