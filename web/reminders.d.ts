interface ReminderSettings {
  push_key: string | null;
  subscribed: boolean;
  devices: number;
  kinds: { id: string; title: string; on: boolean }[];
  calendar_url: string | null;
}
