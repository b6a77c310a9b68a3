-- A turn takes its time, and the heading stays from 0 to 360.
turn(720)
print(time(), self.heading) -- expect: 8.0 0.0
turn(-90)
print(self.heading) -- expect: 270.0
turnTo(45)
print(time(), self.heading) -- expect: 10.5 45.0
