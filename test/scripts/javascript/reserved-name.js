// The compiler's own name is refused.
$cue.host() // fault: /reserved/
