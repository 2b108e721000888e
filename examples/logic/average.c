#include <stdio.h>

int main(void) {
    int count, number, sum = 0;
    printf("Enter the numbers: ");
    scanf("%d", &count);
    /* Add them up. */
    for (int seen = 1; seen < count; seen++) {
        scanf("%d", &number);
        sum += number;
    }
    printf("%.2f\n", (double) sum / count);
    return 0;
}
