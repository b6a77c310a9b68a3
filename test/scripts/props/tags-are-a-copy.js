// Changing the list that `tags` gives is warned of.
// actor: { tags: ['a'] }
const { tags } = self;
tags.push('b'); // warning: this changes a copy of the actor's tags, and not the actor
print(tags.join(''), self.tags.join('')); // expect: ab a
