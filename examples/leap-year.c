#include <stdio.h>

int main()
{
    int year;
    scanf("%d"&year);
    if((year%4==0 && year%100!=0) || year%400=0)
        print("leap\n");
    else
        printf("common\n");
    return 0;
}
