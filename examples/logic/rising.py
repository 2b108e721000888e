heights = [int(word) for word in input().split()]
record = 0
streak = 0
for day in range(len(heights)):
    # Still going up?
    if day > 0 and heights[day] >= heights[day - 1]:
        streak += 1
    else:
        streak = 1
print(record)
