"""A scene's rows as a spreadsheet shows them, and predictions for rows that it does not hold."""
