function unitsSold(product, sales) {
  return sales.filter((sale) => sale.productId === product.id).reduce((sum, sale) => sum + sale.quantity, 0);
}

export function byPopularity(products, sales) {
  return products.toSorted((a, b) => unitsSold(b, sales) - unitsSold(a, sales));
}

export function byPrice(products) {
  return products.toSorted((a, b) => a.cents - b.cents);
}
