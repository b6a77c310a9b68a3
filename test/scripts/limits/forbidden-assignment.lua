-- An assignment outside the list.
-- actor: { commands: [ 'move' ] }
self.x = 9 -- fault: /^assigning x: not allowed/
