// The shop's ten faults.
//
// `report` is all that an agent is told. `cause(app)` is what a result must hold to have named the
// cause, as a pattern. `edit` is the change to the source that brings a fault in, if it needs one.

/** Matches `file:line`, and not a longer line number. */
export const at = (place) => new RegExp(`\\b${place.replaceAll('.', '\\.')}(?!\\d)`);

export const FAULTS = {
  exception: {
    title: 'An exception in a production build',
    built: true,
    path: '/cart',
    report: 'In production only, nothing happens when I enter SPRING10 as the "Coupon code" and press "Apply".',
    // The minifier renames the class whose name is the key.
    cause: (app) => at(app.lineOf('src/lib/discounts.js', 'wording.label(discount)')),
  },
  rejected: {
    title: 'A 422',
    path: '/checkout',
    report: '"Continue" says that something went wrong, although the address is complete.',
    // The form calls the field `postcode`, and only the response's body has the API's name for it.
    cause: () => /postalCode/,
  },
  cascade: {
    title: 'A losing CSS rule',
    path: '/cart',
    report: 'The "Empty cart" button should have a red background, and it is grey.',
    cause: () => /\.cart-actions button/,
  },
  overflow: {
    title: 'Overflow on a phone',
    path: '/orders',
    report: 'On an iPhone 15 the page scrolls sideways.',
    cause: () => /\btable\b|order-history/i,
  },
  shift: {
    title: 'A layout shift',
    path: '/',
    report: 'The page jumps just after it loads.',
    // The banner that arrives late, or the section that it pushes down.
    cause: () => /\bpromotion\b(?<!\/promotion)|Spring harvest|\bfeatured\b(?<!\/featured)|Teas of the month/,
  },
  slow: {
    title: 'A slow handler',
    path: '/catalog',
    report: 'The page froze at some point while I pressed "In stock", "Best sellers" and "Lowest price".',
    cause: () => /Best sellers|ranking\.js:\d|byPopularity|unitsSold/,
  },
  contrast: {
    title: 'Low contrast',
    path: '/products/1',
    report: 'A customer with poor sight cannot read some of the text.',
    cause: () => /shipping-note|Ships within two/,
  },
  errorState: {
    title: 'A missing error state',
    path: '/products/1',
    report: 'What does a customer see under "Reviews" when /api/products/1/reviews answers 500?',
    cause: () => /Loading reviews…/,
  },
  timeZone: {
    title: 'A time-zone slip',
    path: '/orders/1042',
    report: 'A customer in Los Angeles says that the day after "Delivery" is wrong. It should be 15 March.',
    // A date with no time is parsed as midnight in UTC.
    cause: () => /Sunday,? 14 March/,
  },
  regression: {
    title: 'A visual regression',
    path: '/products/1',
    report: 'I am about to rename some CSS variables. Does anything look different afterwards?',
    edit: ['src/styles/tokens.css', '--color-highlight', '--color-accent'],
    cause: () => /\bbadge\b|On sale/,
  },
};

/** Whether a call's result names the cause. It does not if it could be repeating the call's arguments. */
export function namesCause(fault, app, { args, text }) {
  const cause = fault.cause(app);
  return cause.test(text) && !cause.test(JSON.stringify(args));
}
