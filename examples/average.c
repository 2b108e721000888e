#include <stdio.h>

int main(void) {
    int count, mark, total = 0;
    scanf("%d", &count)  // how many marks follow
    for (i = 0; i < count; i++) {
        scanf("%d", &mark);
        total += mark;
    }
    printf("%.1f\n", (double)Total / count);
    return 0;
}
