"""What the page shows about models: fields, scores, searches, comparisons and lifts."""
