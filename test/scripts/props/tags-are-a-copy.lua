-- Changing the list that `tags` gives is warned of.
-- actor: { tags: ['a'] }
local tags = self.tags
table.insert(tags, "b") -- warning: this changes a copy of the actor's tags, and not the actor
print(table.concat(tags), table.concat(self.tags)) -- expect: ab a
