;; Short strings are handled a word at a time, and short string ports have a buffer of their own.
;; Every length around those sizes must agree with the same work done on lists of characters.
(import (scheme base) (scheme write))

(define (check what actual expected)
  (unless (eq? (equal? actual expected) #t) (error what actual expected)))
(define (check-text what text characters) (check what (string->list text) characters))

(define (each-below count visit) (do ((index 0 (+ index 1))) ((= index count)) (visit index)))
(define (take items count) (if (= count 0) '() (cons (car items) (take (cdr items) (- count 1)))))

(define (characters count)
  (do ((index 0 (+ index 1))
       (items '() (cons (integer->char (+ 33 (modulo (* index 7) 90))) items)))
      ((= index count) items)))

;; Appending leaves other characters in the padding, and the last form is wide.
(define (forms items)
  (let ((text (list->string items)) (wide (make-string (length items) #\λ)))
    (string-copy! wide 0 text)
    (list text (string-append text "") (substring (string-append "<" text "~~~~~~~~") 1 (+ (length items) 1))
          wide)))

(define (order left right)
  (cond ((null? left) (if (null? right) 'same 'less))
        ((or (null? right) (char>? (car left) (car right))) 'greater)
        ((char<? (car left) (car right)) 'less)
        (else (order (cdr left) (cdr right)))))

(define (check-order left right)
  (let ((expected (order left right)))
    (for-each (lambda (a)
                (for-each (lambda (b)
                            (check "order" (list (string<? a b) (string=? a b) (equal? a b) (string>? a b))
                                   (map (lambda (one) (eq? one expected)) '(less same same greater))))
                          (forms right)))
              (forms left))))

(each-below 19
  (lambda (count)
    (let* ((items (characters count)) (text (list->string items)))
      (check-text "symbol" (symbol->string (string->symbol text)) items)
      (check-order items items)
      (each-below count
        (lambda (at)
          (check-order items (take items at))
          (for-each (lambda (other)
                      (let ((changed (list-copy items)))
                        (list-set! changed at other)
                        (check-order items changed)
                        (check-text "utf8" (utf8->string (string->utf8 (list->string changed))) changed)))
                    '(#\null #\é))
          (check-text "start" (substring text 0 at) (take items at))
          (check-text "end" (substring text at count) (list-tail items at))
          (check-text "append" (string-append (substring text 0 at) "" (substring text at count)) items))))))

(for-each (lambda (count)
            (let* ((items (characters count)) (text (list->string items)) (port (open-output-string)))
              (check-text "long append" (string-append text (string #\é)) (append items '(#\é)))
              (for-each (lambda (character) (write-char character port)) items)
              (write-char #\λ port)
              (check-text "written" (get-output-string port) (append items '(#\λ)))
              (check-text "read" (read-string (+ count 1) (open-input-string text)) items)))
          '(1 61 62 63 64 65 126 127 128 129))

;; The start of two lists is compared without a stack.
(write (list (equal? '(1 2 . 3) (cons 1 (cons 2 3))) (equal? '(1 2) (list 1 2 3)) (equal? '(1 "a" 2) (list 1 "a" 3))
             (equal? (list +nan.0 1e300) (list (- +nan.0) 1e300)) (equal? (characters 40) (characters 40))
             (equal? (append (characters 40) '(1)) (append (characters 40) '(2)))))
; expect: (#t #f #f #t #t #f)
