;; The names of R5RS and of other systems are read, and only those of R7RS are written.
(import (scheme base) (scheme read) (scheme write))

(write '(#\Space #\NEWLINE #\nul #\linefeed #\nl #\vtab #\page #\esc #\altmode #\Rubout #\S))
(newline)
; expect: (#\space #\newline #\null #\newline #\newline #\xb #\xc #\escape #\escape #\delete #\S)
(write (read (open-input-string "#\\Tab"))) ; expect: #\tab
