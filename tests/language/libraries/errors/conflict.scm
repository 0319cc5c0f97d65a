(import (scheme base) (rename (scheme write) (display car)))
(car '(1))
; compile-error: 2:2: car is imported twice, with different meanings
