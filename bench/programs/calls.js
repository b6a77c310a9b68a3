// Little but calls: recursion, methods that call methods, closures and callbacks.
function fibonacci(n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

class Vector {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }

  dot(other) {
    return this.x * other.x + this.y * other.y;
  }

  length() {
    return Math.sqrt(this.dot(this));
  }
}

const compose = (f, g) => (x) => f(g(x));
const scramble = compose(
  (x) => x % 97,
  (x) => x * 3 + 1,
);

function total(vectors) {
  return vectors
    .filter((vector) => vector.length() > 5)
    .map((vector) => scramble(vector.x))
    .reduce((sum, x) => sum + x, 0);
}

const vectors = Array.from({ length: 500 }, (_, i) => new Vector(i % 13, i % 7));
let sum = fibonacci(26);
for (let i = 0; i < 100; i++) sum += total(vectors);
print(sum);
