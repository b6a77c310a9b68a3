-- An identifier is another name for self.
-- actor: { identifier: 'helo' }
helo:turn(90)
print(helo == self, helo.name, helo.heading) -- expect: true a 90.0
