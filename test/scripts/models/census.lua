-- Counts and the nearest go by space, and hold what the script has just done.
-- stage: { wrap: { width: 200, height: 200 } }
-- actor: { tags: ['sheep'] }
-- others: [{ name: 'old', x: 30, tags: ['sheep'] }, { name: 'young', x: 170, tags: ['sheep'] },
--   { name: 'wolf', x: 1, tags: ['wolf'] }, { name: 'ghost', tags: ['sheep'], space: 'beyond' }]
print(countActors(), countActors("sheep"), countActors("goat")) -- expect: 4 3 0
print(findNearest("sheep").name, findNearest("sheep", 30).name, findNearest("sheep", 29), findNearest("goat")) -- expect: old old nil nil
find("old"):remove()
print(countActors("sheep"), findNearest("sheep").name) -- expect: 2 young
spawn({ name = "lamb", y = 195, tags = { "sheep" } })
print(countActors(), findNearest("sheep").name) -- expect: 4 lamb
find("wolf").tags = { "sheep" }
print(countActors("sheep"), countActors("wolf"), findNearest("sheep").name) -- expect: 4 0 wolf
wait(0)
print(countActors("sheep"), countActors("wolf"), findNearest("sheep").name) -- expect: 4 0 wolf
