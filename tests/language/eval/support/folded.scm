(DEFINE-LIBRARY (Included) (EXPORT Reply) (IMPORT (Scheme Base)) (BEGIN (DEFINE (Reply) 'No)))
