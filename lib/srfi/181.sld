;; SRFI 181, custom ports and transcoded ports.
(define-library (srfi 181)
  (import (smelt private custom-ports) (smelt private transcoders))
  (export make-custom-binary-input-port make-custom-textual-input-port
          make-custom-binary-output-port make-custom-textual-output-port
          make-custom-binary-input/output-port make-file-error
          make-codec latin-1-codec utf-8-codec utf-16-codec native-eol-style
          make-transcoder native-transcoder transcoded-port bytevector->string string->bytevector
          unknown-encoding-error? unknown-encoding-error-name
          i/o-decoding-error? i/o-encoding-error? i/o-encoding-error-char))
