;; Conversions have quick paths for text of up to a word, and of under 128 characters, if it is ASCII
;; or Latin-1. At each length and with each sort of character they must agree with plain loops.
(import (scheme base) (scheme char) (scheme write))

(define (check what actual expected)
  (unless (equal? actual expected) (error what actual expected)))
(define (check-text what text characters) (check what (string->list text) characters))

;; These include the neighbours of the letters, which a change of case must leave alone.
(define samples "@AZ[`az{ mM\x7f;0")

(define (characters count odd-one place)
  (do ((index (- count 1) (- index 1))
       (items '() (cons (if (= index place) odd-one (string-ref samples (modulo (+ index count) 13)))
                        items)))
      ((< index 0) items)))

(define (written prefix text)
  (let ((port (open-output-string)))
    (write-string prefix port)
    (write-string text port)
    (write-string (string-append "<" text ">") port 1 (+ (string-length text) 1))
    (get-output-string port)))

(define (check-all items)
  (let ((text (list->string items)) (count (length items)))
    (check-text "list->string" text items)
    (check-text "reversed" (list->string (reverse items)) (reverse items))
    (check "reversed vector" (vector->list (list->vector (reverse items))) (reverse items))
    (check-text "substring" (substring (string-append "abc" text "def") 3 (+ count 3)) items)
    (check-text "symbol" (symbol->string (string->symbol text)) items)
    (check-text "upcase" (string-upcase text) (map char-upcase items))
    (check-text "downcase" (string-downcase text) (map char-downcase items))
    (check-text "write-string" (written "xyz" text) (append '(#\x #\y #\z) items items))))

(define checked 0)
(for-each (lambda (count)
            (for-each (lambda (odd-one)
                        (for-each (lambda (place)
                                    (check-all (characters count odd-one place))
                                    (set! checked (+ checked 1)))
                                  (list 0 (quotient count 2) (- count 1))))
                      '(#\q #\é #\λ)))
          '(0 1 2 7 8 9 15 16 17 26 27 53 54 61 62 126 127 128 129 300))
(display checked) ; expect: 180
