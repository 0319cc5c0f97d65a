;; An unquote with several operands lowers the level of an inner quasiquote too.
(import (scheme base) (scheme write))
(write (let ((a 1) (b 2)) `(0 `((unquote ,a ,b))))) ; expect: (0 (quasiquote ((unquote 1 2))))
