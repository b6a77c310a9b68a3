// others: [{ name: 'b', x: 30, y: -40, tags: ['coin'] }, { name: 'c', x: 24, tags: ['rock'] }]
const b = find("b")
print(distanceTo(b), distanceTo("b"), distanceTo({ x: 0, y: 2 })) // expect: 50 50 2
print(headingTo(b), headingTo({ x: -1, y: 1 }), headingTo(self)) // expect: 306.8698976458 135 0
print(isTouching(b), isTouching("coin"), isTouching("rock"), isTouching(self)) // expect: false false true false
b.scale = 3
print(isTouching("coin")) // expect: true
wait(0)
print(isTouching("coin"), isTouching("b")) // expect: true true
b.visible = false
print(isTouching(b)) // expect: false
distanceTo("d") // fault: distanceTo: there is no actor "d"
