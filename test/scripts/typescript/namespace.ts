// A namespace's code is not dropped in silence.
namespace Tools { // fault: /a namespace cannot hold code/
  print('hello');
}
