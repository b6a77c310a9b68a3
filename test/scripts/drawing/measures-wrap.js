// stage: { wrap: { width: 200, height: 200 } }
// actor: { x: 5, y: 100 }
// others: [{ name: 'b', x: 190, y: 100, tags: ['coin'] }]
print(distanceTo("b"), headingTo("b"), isTouching("coin")) // expect: 15 180 true
headingTo(7) // fault: /target must be an actor, an actor's name, or a point with x and y, got 7/
