"""What is written from the gradebook: grades.csv, the feedback, the report and the export."""
