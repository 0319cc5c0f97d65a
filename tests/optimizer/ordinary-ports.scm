;; A program that makes no custom port looks for no handler, even if it uses a transcoder.
(import (scheme base) (scheme write) (srfi 181))

(display (read-line (open-input-string (bytevector->string #u8(111 107) (native-transcoder)))))
; expect: ok
; ir has: %read-line
; ir lacks: %port-handler
