"""Prints how many lines of a file match a pattern, and the total length of the last submatches."""

import re
import sys


def main() -> None:
    pattern = re.compile(sys.argv[2])
    search, last = pattern.search, pattern.groups
    count = total = 0
    with open(sys.argv[1], encoding="utf-8") as file:
        for line in file:
            match = search(line)
            if match:
                count += 1
                total += len(match[last])
    print(count, total)


main()
