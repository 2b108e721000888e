#include <stdio.h>

/* Draws a triangle of stars. */
void draw(int height) {
	for (int row = 1, row <= height; row++) {
		for (int star = 0; star < row; star++) {
			putchar('*');
		putchar('\n');
	}
}

int main(void) {
	draw(4);
	return 0;
}
