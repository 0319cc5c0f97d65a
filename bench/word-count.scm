;; Counts the words of a generated text in a hash table, and prints the commonest.
;; arguments: 150000
;; interpreted arguments: 50000
;; peer: peers/twins/word-count.c -O2
(import (scheme base) (scheme char) (scheme write) (scheme process-context))

(define-record-type table (new-table buckets size) table?
  (buckets table-buckets set-table-buckets!)
  (size table-size set-table-size!))

(define (make-table) (new-table (make-vector 16 '()) 0))

(define (bucket-index key buckets)
  (do ((i 0 (+ i 1))
       (hash 5381 (modulo (+ (* hash 33) (char->integer (string-ref key i))) 16777213)))
      ((= i (string-length key)) (modulo hash (vector-length buckets)))))

(define (table->alist table) (apply append (vector->list (table-buckets table))))

(define (add-entry! buckets entry)
  (let ((i (bucket-index (car entry) buckets)))
    (vector-set! buckets i (cons entry (vector-ref buckets i)))))

(define (table-update! table key change default)
  (let* ((buckets (table-buckets table))
         (entry (assoc key (vector-ref buckets (bucket-index key buckets)))))
    (cond (entry (set-cdr! entry (change (cdr entry))))
          (else
           (add-entry! buckets (cons key (change default)))
           (set-table-size! table (+ (table-size table) 1))
           (when (> (table-size table) (vector-length buckets))
             (let ((larger (make-vector (* 2 (vector-length buckets)) '())))
               (for-each (lambda (entry) (add-entry! larger entry)) (table->alist table))
               (set-table-buckets! table larger)))))))

(define (merge-sort items before?)
  (define (merge a b)
    (cond ((null? a) b)
          ((null? b) a)
          ((before? (car b) (car a)) (cons (car b) (merge a (cdr b))))
          (else (cons (car a) (merge (cdr a) b)))))
  (let sort ((items items) (count (length items)))
    (case count
      ((0) '())
      ((1) (list (car items)))
      (else (let ((half (quotient count 2)))
              (merge (sort items half) (sort (list-tail items half) (- count half))))))))

(define (split-words line)
  (let scan ((start 0) (i 0))
    (cond ((and (< i (string-length line)) (char-alphabetic? (string-ref line i)))
           (scan start (+ i 1)))
          ((< start i) (cons (substring line start i) (scan i i)))
          ((< i (string-length line)) (scan (+ i 1) (+ i 1)))
          (else '()))))

(define (count-words port)
  (let ((counts (make-table)))
    (do ((line (read-line port) (read-line port))) ((eof-object? line) counts)
      (for-each (lambda (word) (table-update! counts (string-downcase word) (lambda (n) (+ n 1)) 0))
                (split-words line)))))

;; As in a real text, a few words are very common and most are rare.
(define (generate-text lines)
  (define syllables '#("a" "the" "in" "ro" "Man" "ter" "li" "con" "es" "dor" "Ul" "ing" "py"))
  (define seed 2463534)
  (define (random limit)
    (set! seed (modulo (* seed 16807) 2147483647))
    (modulo seed limit))
  (define port (open-output-string))
  (do ((line 0 (+ line 1))) ((= line lines) (get-output-string port))
    (do ((words (+ 4 (random 9)) (- words 1))) ((= words 0))
      (let spell ((rank (random (expt 2 (+ 1 (random 16))))))
        (write-string (vector-ref syllables (remainder rank 13)) port)
        (when (>= rank 13) (spell (quotient rank 13))))
      (write-string (if (= (random 8) 0) ", " " ") port))
    (newline port)))

(define counts
  (count-words (open-input-string (generate-text (string->number (cadr (command-line)))))))

(define ranking
  (merge-sort (table->alist counts)
              (lambda (a b)
                (or (> (cdr a) (cdr b)) (and (= (cdr a) (cdr b)) (string<? (car a) (car b)))))))

(display (table-size counts))
(display " different words\n")
(do ((rest ranking (cdr rest)) (rank 1 (+ rank 1))) ((or (null? rest) (> rank 10)))
  (for-each display (list rank ". " (caar rest) " " (cdar rest) "\n")))
