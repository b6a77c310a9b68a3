const name = askText('What is your name?');
const age = askNumber('How old are you?');
if (age < 16) {
  print(name, 'pays', 5);
} else {
  print(name, 'pays', 9);
}
